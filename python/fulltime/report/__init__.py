"""The static track-record site: marts in, pages out."""
