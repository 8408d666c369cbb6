use rulesmith_rules::RuleSet;

use crate::set;

const FILE: &str = "parameters = { Range = 2, many = 3, prize = 'rook/queen' }
[rule]
reach = '''my knights can move as R{range}  # and {not} this
           if I have at least { many } {PRIZE}'''";

fn written_out(range: u32, many: u32) -> RuleSet {
    set(&format!("rule.reach = 'my knights can move as R{range} if I have at least {many} rook/queen'"))
}

fn refusal(text: &str) -> String {
    RuleSet::from_toml(text).unwrap_err().to_string()
}

#[test]
fn a_sentence_with_parameters_is_the_same_rule_as_with_their_values() {
    assert_eq!(set(FILE).to_line(), written_out(2, 3).to_line());
    assert_eq!(RuleSet::from_toml(&set(FILE).to_toml()).unwrap(), set(FILE));
}

#[test]
fn the_last_layers_value_holds_whether_it_comes_before_or_after_the_sentence() {
    let sentence = "rule.reach=my knights can move as R{range} if I have at least 3 rook/queen";
    for line in [
        format!("parameters.range=2+{sentence}+parameters.range=4"),
        format!("parameters.range=2+parameters.range=4+{sentence}"),
    ] {
        assert!(set(&line).same_rules(&written_out(4, 3)), "{line}");
    }
    assert!(set(&format!("parameters.range=2+{sentence}+rule.reach=off")).same_rules(&RuleSet::default()));
}

#[test]
fn a_parameter_that_is_missing_unused_or_malformed_is_refused_with_what_would_do() {
    for (from, to, expected) in [
        ("R{range}", "R{rnage}", "did you mean `range`?"),
        ("many = 3", "many = 3, manny = 4", "no sentence uses the parameter `manny`"),
        ("many = 3", "many = -3", "a whole number that is not negative"),
        ("many = 3", "many = '3 # 4'", "a few words"),
        ("many = 3", "many = 3, 'a b' = 1", "cannot be the name of a parameter"),
        ("R{range}", "R{range", "has the sign `{`"),
    ] {
        let message = refusal(&FILE.replace(from, to));
        assert!(message.contains(expected), "{message}");
    }
    let message = RuleSet::load("parameters.many=3+many=4").unwrap_err().to_string();
    assert!(message.contains("write `parameters.many`"), "{message}");
}

#[test]
fn a_mistake_is_marked_where_it_is_written() {
    let marked = |parameters: &str, sentence: &str| {
        let message = refusal(&format!("parameters = {parameters}\nrule.idea = '{sentence}'"));
        let lines = Vec::from_iter(message.lines());
        let marks = lines.iter().position(|line| line.contains('^')).unwrap();
        let under = lines[marks - 1].chars().zip(lines[marks].chars());
        String::from_iter(under.filter(|&(_, mark)| mark == '^').map(|(letter, _)| letter))
    };
    assert_eq!(marked("{ many = 3 }", "win if I have at least {many} quens"), "quens");
    assert_eq!(marked("{ kind = 'quens' }", "win if I have at least 3 {kind} on rank 5"), "{kind}");
}
