//! What editors need: formatting, and the language server.
