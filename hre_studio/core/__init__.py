"""Problems, safe writing, cancelling, stores, tables and reports, for every kind of level. No Qt."""
