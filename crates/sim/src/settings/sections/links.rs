//! The links that make one food web of the three kinds. Each is off until a setting names it.

use crate::settings::declare::settings;

settings! {
    /// How the kinds of life act on each other and share the world.
    pub struct LinkSettings {
        /// Things and Creatures inherit an ideal pH and a tolerance, and pay for pH beyond it.
        ph_harms_all: bool = false;
        /// What each unit of their tolerance costs, as if it were this much pH beyond it.
        ph_tolerance_cost: f64 = 0.02, range(0, 10);
        /// The share of its growth that Stuff loses at each end of the pH range.
        ph_stunts_stuff: f64 = 0.0, range(0, 1);
        /// The share of `gack.wet_drag` and `gack.dry_toll` that Protozoa and Creatures suffer.
        gack_hinders_all: f64 = 0.0, range(0, 1);
        /// Only Wet Gack is water. On land a Creature's weight holds it back and its strokes do nothing, and one that cannot walk stays in the water.
        shores: bool = false;
        /// The chance that a cycle on Bad Gack mutates a Protozoan or a Creature.
        bad_gack_mutates_all: f64 = 0.0, range(0, 1);
        /// The share that a Creature's mouth keeps of the Stuff that it crops. At 0 it crops none.
        creatures_graze: f64 = 0.0, range(0, 1);
        /// A Thing that is not eaten leaves its body and its energy as food.
        things_leave_corpses: bool = false;
        /// The chance that a Thing with the ThingTrait catches the Protozoan ahead.
        things_eat_protozoa: f64 = 0.0, range(0, 1);
        /// For each cell that a Creature goes, the chance that a free claw or mouth catches a Protozoan or Thing in reach.
        creatures_catch: f64 = 0.0, range(0, 100);
        /// A crowd confuses hunters: the chance to catch a Protozoan or Thing is divided by 1 plus this for each other of its species within 3 cells.
        confusion: f64 = 0.0, range(0, 100);
        /// A Protozoan's attack hurts any kind. To hit a Creature it needs `creatures_block`.
        protozoa_attack_all: bool = false;
        /// Protozoa and Things sense the cells under a Creature, and cannot enter them.
        creatures_block: bool = false;
        /// Parents pay for a newborn's body, and the dying give no more than they have.
        no_free_energy: bool = false;
    }
}
