"""[redacted]: spies at an embassy reception, on hidden teams."""
