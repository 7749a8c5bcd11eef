//! Settings and questions for scenes about the army.

use rakip_engine::{CommandKind, Seat};
use rakip_planner::{Army, Candidate, Choice, Obstacle, Task, Topic};

use super::{At, Planned, Scene};

impl Scene {
    /// A mid-match turn in which every soldier is free to march, any city is worth it, and nothing is built.
    pub fn campaign(board: &str) -> Self {
        Self::new(board).plays("neutral", "hard").keen().ungated().unable_to_build()
    }

    /// The board at each tier, with its dice and under several seeds.
    pub fn at_every_tier(board: &str) -> Vec<Self> {
        let scene = Self::new(board).unable_to_build();
        let tiers = scene.game.opponents.tiers.iter();
        let tiers = tiers.map(|tier| scene.clone().plays_with_dice("neutral", &tier.name).keen());
        tiers.flat_map(|scene| (0..4).map(move |seed| scene.clone().seed(seed))).collect()
    }

    /// Marches on cities as far off as these boards draw them, whatever the personality would.
    pub fn far_reaching(self) -> Self {
        self.weight("conquest_appetite", 100).weight("target_distance_cost", 70)
    }

    /// Opens the tier's gates on attacking, and keeps nobody home.
    pub fn ungated(self) -> Self {
        let gates = ["reserve_percent", "least_force", "advantage_percent", "siege_advantage_percent"];
        gates.iter().fold(self.knob("commit_percent", 100), |scene, gate| scene.knob(gate, 0))
    }

    /// Whether seat 1 now has a city at `at`.
    pub fn holds(&self, at: At) -> bool {
        self.parts.layout.cities.iter().any(|city| (city.tile, city.owner) == (self.tile(at), Seat(1)))
    }

    pub fn unable_to_build(mut self) -> Self {
        self.exclusions.kinds.push(CommandKind::SetQueue);
        self
    }

    /// Fixes the weights that these boards are drawn for, whatever the shipped ones are.
    fn keen(self) -> Self {
        let weights = [
            ("conquest_appetite", 100),
            ("city_worth", 5000),
            ("capital_worth", 0),
            ("conquest_capital_worth", 0),
            ("target_distance_cost", 70),
            ("open_target_percent", 100),
            ("second_front_cost", 0),
            ("winnable_percent", 80),
            ("assault_rounds_percent", 200),
            ("rally_distance", 4),
            ("gather_radius", 2),
            ("recall_distance", 7),
            ("raid_distance", 7),
            ("raid_advantage_percent", 120),
        ];
        // Raids on unguarded cities and the home guard would take soldiers from the campaign.
        let scene = self.turn(21).knob("openings", 0).knob("home_guard", 0);
        weights.iter().fold(scene, |scene, &(name, value)| scene.weight(name, value))
    }
}

impl Planned {
    #[track_caller]
    pub fn army(&self) -> &Army {
        self.explanation().army.as_ref().unwrap_or_else(|| panic!("no target in\n{}", self.lines.join("\n")))
    }

    pub fn target(&self) -> Option<At> {
        let (x, y) = self.view.grid().xy(self.explanation().army.as_ref()?.target);
        Some((x.into(), y.into()))
    }

    /// How the city at `at` was weighed as a target.
    #[track_caller]
    pub fn as_target(&self, at: At) -> &Candidate {
        let ballot = self.detail().decisions.iter().find(|made| made.topic == Topic::Target).unwrap();
        ballot.candidates.iter().find(|city| city.choice == Choice::Tile(self.tile(at))).unwrap()
    }

    /// Why the first decision on `topic` for the unit at `at` left `tile` out, if it did.
    #[track_caller]
    pub fn excluded(&self, topic: Topic, at: At, tile: At) -> Option<Obstacle> {
        let mut candidates = self.decision(topic, at).candidates.iter();
        candidates.find(|candidate| candidate.choice == Choice::Tile(self.tile(tile))).unwrap().excluded
    }

    /// Where the task of the unit that started at `at` leads.
    #[track_caller]
    pub fn goal_of(&self, at: At) -> At {
        let task = self.explanation().tasks.iter().find(|task| task.tile == self.tile(at)).unwrap();
        let (x, y) = self.view.grid().xy(task.goal.unwrap());
        (x.into(), y.into())
    }

    pub fn units_with(&self, task: Task) -> usize {
        self.explanation().tasks.iter().filter(|given| given.task == task).count()
    }
}

impl Scene {
    /// Whether seat 1 has the city at `at` within so many `turns`.
    #[track_caller]
    pub fn takes_within(mut self, turns: usize, at: At) -> bool {
        self.play_rounds(turns);
        self.holds(at)
    }

    /// How far seat 1's unit `id` now is from `at`.
    #[track_caller]
    pub fn distance(&self, id: rakip_engine::UnitId, at: At) -> i32 {
        let view = self.view();
        view.grid().distance(view.unit(Seat(1), id).unwrap().tile, self.tile(at))
    }

    /// The names of what the city at `at` has queued once the turn's orders are given.
    #[track_caller]
    pub fn queue_after_plan(&self, at: At) -> Vec<String> {
        let mut view = self.view();
        for command in self.plan().plan.commands() {
            view.apply(&command).unwrap();
        }
        view.city_at(self.tile(at))
            .unwrap()
            .queue
            .iter()
            .map(|&item| view.rules().item_name(item).to_owned())
            .collect()
    }
}

/// Whether any of `plans` has a line that matches `pattern`.
pub fn ever(plans: &[Planned], pattern: &str) -> bool {
    plans.iter().any(|planned| planned.has(pattern))
}
