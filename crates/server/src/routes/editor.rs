//! Requests for the editor.
