"""One file a format. graphrec.ingest.recognise lists them, and graphrec.ingest.contract says what each must offer."""
