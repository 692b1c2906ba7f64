"""The two servers that the product is measured against."""
