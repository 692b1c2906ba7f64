"""The site's pages. They read the store and send every change through a table's consumer."""
