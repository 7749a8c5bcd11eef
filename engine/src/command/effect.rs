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
    /// The attacker moved onto the tile that it cleared.
    pub advances: bool,
    /// The moves that a unit has left after its move or its attack, in parts of a move.
    pub moves_left: u8,
    /// A zone of control ended the move on this tile.
    pub halted_at: Option<crate::Tile>,
    /// The result hangs on dice or on something unseen. On a view, the other fields are then the likeliest.
    pub unsettled: bool,
    /// In a fight with dice, the chance that the target is left with no health.
    pub win_percent: Option<u8>,
    /// The change in the seat's gold.
    pub gold: i32,
}
