//! Fuzz, play and measure chess variants, from a rule file to a balance report.
