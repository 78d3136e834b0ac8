paged_field: files
