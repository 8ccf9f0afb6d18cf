//! What the page in the browser needs beyond the commands.
