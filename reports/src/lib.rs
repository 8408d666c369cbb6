//! Statistics, charts and pages from games of chess variants.
mod stats;
