//! The only writer. A command reaches the plan only after the engine has applied it to the working view.

use rakip_engine::{Command, CommandKind};

use crate::ballot::Ballot;
use crate::brief::{Brief, Chance};
use crate::working::Working;
use crate::{Detail, Explain, Obstacle, Order, Reason, Request, Skip, Subject, Topic};

pub(crate) struct Orders<'a> {
    request: &'a Request<'a>,
    view: Working<'a>,
    given: Vec<Order>,
    skipped: Vec<Skip>,
    detail: Option<Detail>,
    candidates_kept: usize,
    /// A bit for each kind of command that nothing forbids, which is asked of every candidate.
    free_kinds: u64,
}

impl<'a> Orders<'a> {
    pub fn new(brief: &'a Brief<'a>) -> Self {
        let request = brief.request;
        let detail = (request.explain == Explain::Full).then(Detail::default);
        let exclusions = &request.exclusions;
        let free = |kind: &&CommandKind| {
            exclusions.commands.is_empty()
                && !exclusions.kinds.contains(kind)
                && !request.profile.never(**kind)
        };
        let free_kinds = CommandKind::ALL.iter().filter(free).fold(0, |bits, &kind| bits | 1 << kind as u32);
        let given = Vec::with_capacity(request.view.units_of(request.view.seat()).len() + 4);
        Self {
            request,
            view: Working::new(request.view.clone(), &brief.work),
            given,
            skipped: Vec::new(),
            detail,
            candidates_kept: 0,
            free_kinds,
        }
    }

    /// The view with every order so far applied.
    #[inline]
    pub fn view(&self) -> &Working<'a> {
        &self.view
    }

    /// How many have been given.
    pub fn count(&self) -> usize {
        self.given.len()
    }

    pub fn ballot(&self, topic: Topic, subject: Subject) -> Ballot {
        Ballot::new(topic, subject, self.detail.as_ref().is_some_and(|detail| !detail.truncated))
    }

    /// Whether the personality and the request allow a command. It is only made if single ones are excluded.
    #[inline]
    pub fn permit(&self, kind: CommandKind, command: impl FnOnce() -> Command) -> Result<(), Obstacle> {
        if self.free_kinds >> kind as u32 & 1 == 1 {
            return Ok(());
        }
        if self.request.profile.never(kind) {
            return Err(Obstacle::Never);
        }
        self.permit_by_request(kind, command)
    }

    #[inline]
    pub fn permit_by_request(
        &self,
        kind: CommandKind,
        command: impl FnOnce() -> Command,
    ) -> Result<(), Obstacle> {
        let exclusions = &self.request.exclusions;
        let single = || !exclusions.commands.is_empty() && exclusions.commands.contains(&command());
        if exclusions.kinds.contains(&kind) || single() { Err(Obstacle::ByRequest) } else { Ok(()) }
    }

    /// Applies `command` and keeps it, unless it is excluded or the engine refuses it.
    pub fn give(&mut self, command: Command, reason: Reason) -> bool {
        let permitted = match command.kind() {
            CommandKind::EndTurn => Ok(()),
            // Being crushed is the one exception to a personality's "never", and diplomacy judges it.
            CommandKind::AcceptTruce => self.permit_by_request(CommandKind::AcceptTruce, || command.clone()),
            kind => self.permit(kind, || command.clone()),
        };
        let Some(effect) = permitted.ok().and_then(|()| self.view.apply(&command).ok()) else { return false };
        self.given.push(Order { command, effect, reason });
        true
    }

    /// Gives the command that won `ballot`, and records the decision with it.
    pub fn carry_out(&mut self, ballot: Ballot, command: Command, reason: Reason) -> bool {
        let given = self.give(command, reason);
        self.keep(ballot, given, given.then(|| self.given.len() - 1));
        given
    }

    /// Records a decision that needed no command.
    pub fn note(&mut self, ballot: Ballot, chosen: bool) {
        self.keep(ballot, chosen, None);
    }

    /// Rolls one of the tier's chances for an action that is about to be taken, and records a failure.
    pub fn dares(&mut self, brief: &Brief<'_>, chance: Chance, subject: Subject) -> bool {
        let passes = brief.passes(chance, subject);
        let skip = Skip { subject, knob: chance.knob() };
        if !passes && !self.skipped.contains(&skip) {
            self.skipped.push(skip);
        }
        passes
    }

    pub fn finish(self) -> (Vec<Order>, Vec<Skip>, Option<Detail>) {
        (self.given, self.skipped, self.detail)
    }

    fn keep(&mut self, ballot: Ballot, chosen: bool, order: Option<usize>) {
        if let Some(detail) = &mut self.detail
            && let Some(decision) = ballot.into_decision(chosen, order)
        {
            self.candidates_kept += decision.candidates.len();
            detail.truncated = self.candidates_kept > Detail::MOST_CANDIDATES;
            if !detail.truncated {
                detail.decisions.push(decision);
            }
        }
    }
}
