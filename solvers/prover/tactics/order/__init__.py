"""Signs and order, which tactics on every subject share."""
