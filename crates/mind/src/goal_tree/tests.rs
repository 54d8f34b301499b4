use super::*;

/// Fetching a thing from behind a door, which may turn out to be locked.
#[derive(Debug)]
enum Errand {
    Fetch,
    Walk(u32),
    OpenDoor,
    Unlock,
}

#[derive(Default)]
struct House {
    locked: bool,
    known_locked: bool,
    key_lost: bool,
    events: Vec<String>,
}

impl Goal<House> for Errand {
    type Message = &'static str;

    fn activate(&mut self, house: &mut House, subgoals: &mut Subgoals<Self>) -> Status {
        if let Self::Fetch = self {
            house.events.push("plan".into());
            subgoals.extend(house.known_locked.then_some(Self::Unlock));
            subgoals.extend([Self::OpenDoor, Self::Walk(2)]);
        }
        Status::Active
    }

    fn process(&mut self, house: &mut House) -> Status {
        match self {
            Self::Fetch => {}
            Self::Walk(0) => return Status::Completed,
            Self::Walk(steps) => {
                house.events.push(format!("step {steps}"));
                *steps -= 1;
            }
            Self::OpenDoor if house.locked => {
                house.known_locked = true;
                return Status::Failed;
            }
            Self::Unlock if house.key_lost => return Status::Failed,
            Self::Unlock if house.locked => {
                house.events.push("unlock".into());
                house.locked = false;
            }
            Self::OpenDoor | Self::Unlock => return Status::Completed,
        }
        Status::Active
    }

    fn terminate(&mut self, house: &mut House) {
        if matches!(self, Self::Fetch | Self::Walk(_)) {
            house.events.push(format!("end {self:?}"));
        }
    }

    fn handle_message(&mut self, _: &mut House, message: &&'static str) -> Option<Status> {
        match (self, *message) {
            (Self::Walk(_), "stumble") => Some(Status::Active),
            (Self::Fetch, "stumble" | "start over") => Some(Status::Inactive),
            _ => None,
        }
    }
}

fn fetching() -> GoalTree<Errand> {
    let mut tree = GoalTree::default();
    tree.replace(Some(Errand::Fetch), &mut House::default());
    tree
}

#[test]
fn subgoals_run_in_order_with_one_action_a_cycle() {
    let (mut tree, mut house) = (fetching(), House::default());
    let statuses = [(); 4].map(|()| tree.process(&mut house));
    assert_eq!(statuses, [Status::Active, Status::Active, Status::Completed, Status::Inactive]);
    assert_eq!(house.events, ["plan", "step 2", "step 1", "end Walk(0)", "end Fetch"]);
}

#[test]
fn a_failed_subgoal_brings_a_new_plan_within_the_cycle() {
    let (mut tree, mut house) = (fetching(), House { locked: true, ..House::default() });
    assert_eq!(tree.process(&mut house), Status::Active);
    assert_eq!(house.events, ["plan", "end Fetch", "plan", "unlock"]);
}

#[test]
fn a_goal_whose_plans_keep_failing_fails() {
    let (mut tree, mut house) =
        (fetching(), House { locked: true, key_lost: true, ..House::default() });
    assert_eq!(tree.process(&mut house), Status::Failed);
    assert!(tree.outline().is_empty());
}

#[test]
fn an_interrupted_goal_carries_on_where_it_was_after_any_number_of_interruptions() {
    let (mut agenda, mut house) = (Agenda::with_room(0), House::default());
    agenda.work("fetch", false, || Errand::Fetch, &mut house);
    agenda.work("bell", true, || Errand::Walk(9), &mut house);
    agenda.work("phone", true, || Errand::Walk(5), &mut house);
    let outline =
        agenda.outline().map(|(line, waits)| (format!("{:?}", line.goal), line.depth, waits));
    let expected = [("Walk(4)", 0, false), ("Fetch", 0, true), ("Walk(1)", 1, true)];
    assert!(outline.eq(expected.map(|(goal, depth, waits)| (goal.to_owned(), depth, waits))));
    agenda.work("fetch", false, || unreachable!(), &mut house);
    assert_eq!(
        house.events,
        ["plan", "step 2", "step 9", "end Walk(8)", "step 5", "end Walk(4)", "step 1"]
    );
}

#[test]
fn a_suspended_goal_hears_messages_and_ends_with_a_job_that_is_no_interruption() {
    let (mut agenda, mut house) = (Agenda::with_room(0), House::default());
    agenda.work("fetch", false, || Errand::Fetch, &mut house);
    agenda.work("bell", true, || Errand::Walk(9), &mut house);
    agenda.send(&mut house, &"start over");
    assert_eq!(house.events[3..], ["end Walk(1)", "end Fetch"]);
    assert!(agenda.holds("fetch"));
    agenda.work("stroll", false, || Errand::Walk(3), &mut house);
    assert!(!agenda.holds("fetch") && !agenda.holds("bell"));
}

#[test]
fn a_message_goes_to_the_goal_at_work_and_then_up() {
    let (mut tree, mut house) = (fetching(), House::default());
    tree.process(&mut house);
    assert!(tree.send(&mut house, &"stumble"));
    assert!(!tree.send(&mut house, &"rain"));
    assert_eq!(house.events, ["plan", "step 2"]);
    assert!(tree.send(&mut house, &"start over"));
    tree.process(&mut house);
    assert_eq!(house.events[2..], ["end Walk(1)", "end Fetch", "plan", "step 2"]);
}

/// A day out, by one of three ways, with errands in any order before lunch.
#[derive(Debug)]
enum Outing {
    Travel,
    Town,
    /// Done in one cycle, unless it is closed.
    Stop(&'static str, f64, bool),
}

#[derive(Default)]
struct Day {
    closed: Vec<&'static str>,
    done: Vec<&'static str>,
}

impl Goal<Day> for Outing {
    type Message = ();

    fn activate(&mut self, _: &mut Day, subgoals: &mut Subgoals<Self>) -> Status {
        let stop = |name, urgency| Self::Stop(name, urgency, false);
        match self {
            Self::Travel => {
                for (way, merit) in
                    [("walk", Some(1.0)), ("fly", None), ("train", Some(3.0)), ("bus", Some(2.0))]
                {
                    subgoals.offer(merit, |steps| steps.push(stop(way, 0.0)));
                }
            }
            Self::Town => {
                subgoals.push(stop("park", 0.0));
                subgoals.any_order([stop("shop", 1.0), stop("bank", 3.0), stop("post", 2.0)]);
                subgoals.push(stop("lunch", 9.0));
            }
            Self::Stop(..) => {}
        }
        Status::Active
    }

    fn process(&mut self, day: &mut Day) -> Status {
        match self {
            Self::Stop(name, ..) if day.closed.contains(name) => return Status::Failed,
            Self::Stop(_, _, true) => return Status::Completed,
            Self::Stop(name, _, done) => {
                day.done.push(name);
                *done = true;
            }
            _ => {}
        }
        Status::Active
    }

    fn urgency(&self, _: &Day) -> f64 {
        if let Self::Stop(_, urgency, _) = self { *urgency } else { 0.0 }
    }
}

#[test]
fn a_goal_takes_its_best_decomposition_and_falls_back_on_each_other_within_the_cycle() {
    let ways = ["train", "bus", "walk"];
    for closed in 0..=ways.len() {
        let (mut tree, mut day) =
            (GoalTree::default(), Day { closed: ways[..closed].into(), done: Vec::new() });
        tree.replace(Some(Outing::Travel), &mut day);
        let status = tree.process(&mut day);
        assert_eq!(
            (day.done.first(), status == Status::Failed),
            (ways.get(closed), closed == ways.len())
        );
    }
}

#[test]
fn unordered_subgoals_go_by_urgency_between_those_that_are_ordered() {
    let (mut tree, mut day) = (GoalTree::default(), Day::default());
    tree.replace(Some(Outing::Town), &mut day);
    while tree.process(&mut day) == Status::Active {}
    assert_eq!(day.done, ["park", "bank", "post", "shop", "lunch"]);
}
