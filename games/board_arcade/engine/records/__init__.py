"""Match records: the public format of a played match. See docs/records.md."""

from .decoding import read_document, read_documents
from .reading import BadRecord
from .tracing import trace
from .verifying import verify
from .writing import write_record

__all__ = ["BadRecord", "read_document", "read_documents", "trace", "verify", "write_record"]
