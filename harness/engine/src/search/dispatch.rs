//! The search's hot functions, each compiled once more for x86-64 processors with bit-manipulation and vector
//! instructions, which a plain build may not assume. The choice is made at run time, and changes no result.

use multiversion::multiversion;

use super::Tree;
use super::layout::Move;

/// Declares a method of [`Tree`] that runs the best version of its `#[inline(always)]` body.
macro_rules! dispatched {
    ($(fn $name:ident = $body:ident($($argument:ident: $type:ty),*) -> $output:ty;)+) => {$(
        impl Tree<'_, '_> {
            #[inline(always)]
            pub(super) fn $name(&mut self, $($argument: $type),*) -> $output {
                #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
                fn versioned(tree: &mut Tree<'_, '_>, $($argument: $type),*) -> $output {
                    tree.$body($($argument),*)
                }
                versioned(self, $($argument),*)
            }
        }
    )+};
}

dispatched! {
    fn alpha_beta = alpha_beta_body(depth: i32, alpha: i32, beta: i32, is_cut: bool) -> i32;
    fn quiescence = quiescence_body(alpha: i32, beta: i32) -> i32;
    fn list_noisy = list_noisy_body() -> ();
    fn list_quiet = list_quiet_body(start: usize) -> ();
    fn exchange_reaches = exchange_reaches_body(mv: Move, threshold: i32) -> bool;
}
