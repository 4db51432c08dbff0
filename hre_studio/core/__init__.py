"""Problems, safe writing, cancelling, stores, tables and reports, for every kind. No Qt."""
