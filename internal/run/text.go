package run

// TextKind is the kind of a document's plain text, which evidence points into.
const TextKind = "text/1"
