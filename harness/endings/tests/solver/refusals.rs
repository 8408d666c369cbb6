//! What has no answer, and the reason that is given.

use std::ops::ControlFlow;

use rulesmith_endings::{Material, Progress, Refusal, Solver};
use rulesmith_rules::{Color, Rules};

use crate::{SMALL, attempt, rules, solve};

fn refuses(name: &str, material: &str, cause: &str) {
    let refusal = attempt(&rules(name), material).expect_err(name).to_string();
    assert!(refusal.contains(cause), "{material} under {name}: {refusal}");
}

#[test]
fn material_is_read_in_any_order_and_letter_case() {
    for (name, text, printed) in
        [("chess", "nkbvk", "KBNvK"), ("chess", "KQVRK", "KQvKR"), ("minishogi", "+pKvK", "K+PvK")]
    {
        assert_eq!(Material::parse(&rules(name), text).unwrap().to_string(), printed);
    }
}

#[test]
fn material_that_makes_no_ending_is_refused() {
    refuses("chess", "KQK", "one `v` between them");
    refuses("chess", "v", "no pieces");
    refuses("chess", "KAvK", "these rules have K (king), Q (queen)");
    refuses("chess", "KQvR", "Black needs exactly one K");
    refuses("horde", "KvK", "White has a king");
}

#[test]
fn what_is_too_large_is_refused() {
    refuses("chess", "KQRvKR", "MB of memory");
    refuses("chess", "KQRBNvKR", "7 pieces");
    refuses("duck", "KQvK", "changes the mark `duck`");
    refuses(&format!("{SMALL}+rule.more=after any move: put my knight on empty squares"), "KvK", "more than 6 pieces");
}

#[test]
fn what_depends_on_more_than_the_position_is_refused() {
    let changed = |change| format!("{SMALL}+{change}");
    refuses(&changed("scoring.repetition=loss"), "KRvK", "`scoring.repetition`");
    refuses(
        &changed("rule.late=draw if move number > 60"),
        "KRvK",
        "`late` makes the result depend on the move number",
    );
    refuses(&changed("marks.trod={}+rule.tour=after any move: mark the target as trod"), "KvK", "the mark `trod`");
    refuses(&changed("hand.captures=true+scoring.wins_draws=last-capture"), "KNvK", "who wins a drawn game");
}

#[test]
fn where_perpetual_check_loses_an_ending_is_refused_only_if_a_side_may_need_it() {
    let punished = format!("{SMALL}+scoring.perpetual_check=loss");
    assert_eq!(solve(&punished, "KPvK"), solve(SMALL, "KPvK"));
    let must_check = "white.rule.nag=forbid any move leaving enemy is not in check";
    refuses(
        &format!("{punished}+white.goal.checkmate=loss+black.goal.stalemate=win+{must_check}"),
        "KQvK",
        "checking for ever",
    );
}

#[test]
fn the_watcher_hears_of_progress_and_can_stop_the_work() {
    let chess = Rules::chess();
    let stop_early = |progress: Progress<'_>| {
        assert!(progress.ending == "KQvKR" && progress.visited < progress.planned / 2, "{progress:?}");
        if progress.visited > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let answer =
        Solver::new(&chess).watched_by(&stop_early).solve(&Material::parse(&chess, "KQvKR").unwrap(), Color::White);
    assert_eq!(answer, Err(Refusal::Stopped));
}
