//! The parameters that change only what is seen. They are neither fixed point nor hashed.

super::unit::parameters! {
    /// Every number that shapes the animation, the effects and the camera.
    Look {
        "Dash effects" {
            dash_stretch: Amount = 1.35, [0, 5], "The body grows to 1 plus this along the dash.";
            dash_ghost_interval: Time = 0.03, [0, 2], "The time between a dash's ghosts.";
            ghost_lifetime: Time = 0.3, [0, 5], "How long a ghost takes to fade.";
            ghost_alpha: Amount = 0.6, [0, 1], "Opacity of a new ghost.";
            ghost_color: Color = cyan, "Colour of the ghosts.";
            dash_blink: Switch = true, "The body blinks while invincible.";
            blink_interval: Time = 0.1, [0, 2], "Length of each phase of the blink.";
            blink_alpha: Amount = 0.35, [0, 1], "Opacity of the body in the blink's off phase.";
            dash_thinning: Amount = 0.12, [0, 1], "The body narrows across a dash by its stretch to this power; 1 keeps its area.";
        }
        "Figure" {
            pose_blend: Seconds = 0.08, [0, 1], "How long one pose takes to fade into the next. A dash cuts.";
            turn_time: Seconds = 0.08, [0, 1], "How long the figure takes to turn round.";
            flip_time: Seconds = 0.2, [0, 2], "How long the figure takes to turn over when gravity does.";
            slope_lean: Amount = 0.25, [0, 1], "Share of a slope's angle by which the figure leans.";
            run_rate: Amount = 0.8, [0, 5], "Rate of the run clip at no speed.";
            run_rate_gain: Amount = 0.4, [0, 5], "What top speed adds to the rate of the run clip.";
            run_widen: Amount = 0.1, [0, 1], "How much wider the figure is at top speed.";
            run_flatten: Amount = 0.05, [0, 0.5], "How much shorter the figure is at top speed.";
            jump_stretch: Amount = 0.24, [0, 1], "How much taller the figure is at take-off.";
            land_squash: Amount = 0.24, [0, 0.8], "How much shorter the figure is after landing at max_fall.";
            squash_time: Seconds = 0.26, [0, 2], "How long a squash or a take-off's stretch takes to settle.";
            scarf_length: Tiles = 1.55, [0, 6], "Length of the scarf.";
            scarf_weight: Amount = 3.5, [0, 40], "Tiles a second at which the scarf and hair sink.";
            scarf_breeze: Amount = 7, [0, 40], "Tiles a second of the breeze that lifts the scarf at rest.";
            scarf_ripple: Amount = 0.08, [0, 0.5], "Height of the scarf's ripple, as a share of its length.";
            tired_below: Amount = 0.35, [0, 1], "Share of stamina below which a climber trembles and sweats.";
        }
        "Camera" {
            camera_lag: Seconds = 0.22, [0, 3], "How far the view runs behind its goal.";
            camera_slack: Tiles = 0.75, [0, 10], "Sideways movement that the view ignores.";
            camera_ahead: Tiles = 6, [0, 15], "The furthest that the view's goal leads the player.";
            camera_ahead_gain: Amount = 0.6, [0, 5], "Lead gained for each tile travelled.";
            camera_fall_ahead: Tiles = 11, [0, 15], "The furthest that the view's goal leads a fall, to show the landing.";
            camera_jump_slack: Tiles = 4, [0, 10], "Height of a jump that the view ignores.";
            camera_settle: Seconds = 0.4, [0, 3], "How long the view takes to accept the height of a new floor.";
            camera_runner_ahead: Tiles = 13, [0, 20], "How far the view's goal leads in runner mode.";
        }
        "Effects" {
            particles: Amount = 1, [0, 4], "Scales the number of particles; 0 turns them off.";
            pulse_warning: Seconds = 0.45, [0, 5], "How long a pulse or a turret warns before it lights or fires.";
            shake_land: Tiles = 0.1, [0, 1], "Shake of a landing at max_fall. Slower ones shake less, or not at all.";
            shake_dash: Tiles = 0.09, [0, 1], "Shake along a dash, and of a block that breaks or a spring.";
            shake_death: Tiles = 0.22, [0, 1], "Shake of a death.";
            shake_time: Seconds = 0.24, [0, 2], "How long a shake lasts.";
            shake_rate: Amount = 14, [0, 30], "Swings of a shake in a second.";
        }
    }
}
