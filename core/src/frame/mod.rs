//! What the work is: its track, its shape and its open questions.
