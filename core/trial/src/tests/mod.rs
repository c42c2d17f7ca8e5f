mod harness;
mod judging;
