/// What a command did, beyond what it says itself. Fields that do not apply are zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effect {
    /// Health that the target lost.
    pub damage: i32,
    /// Health that the attacker lost.
    pub counter_damage: i32,
    /// The target unit is gone.
    pub destroys_target: bool,
    /// The attacker is gone.
    pub loses_attacker: bool,
    /// The city changed hands.
    pub captures: bool,
    /// The moves that a unit has left after its move.
    pub moves_left: u8,
    /// The change in the seat's gold.
    pub gold: i32,
}
