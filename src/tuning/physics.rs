//! The parameters of the simulation. Their ranges keep every sum and product within fixed point.

super::unit::parameters! {
    /// Every number that the simulation obeys: fixed point, with durations in ticks.
    Physics {
        "Run" {
            run_speed: Speed = 12, [0, 120], "Top running speed.";
            run_accel: Accel = 120, [0, 20000], "How quickly running speed builds.";
            run_decel: Accel = 240, [0, 20000], "How quickly the player stops, or brakes into a turn.";
            accel_ease: Factor = 0, [0, 4], "Above 0, acceleration softens as top speed nears; 0.8 is a gentle arrival.";
            air_control: Factor = 0.65, [0, 2], "Share of the ground's acceleration and braking that works in the air.";
            air_turn: Factor = 1, [0, 5], "Further factor when steering against one's motion in the air.";
            overspeed_decel: Accel = 50, [0, 20000], "How speed above the top bleeds off while its direction is held.";
            ice_grip: Factor = 0.15, [0, 1], "Share of the ground's acceleration and braking that works on ice.";
            ledge_guard: Switch = false, "Running stops at a ledge; a jump, a dash or holding Down leaves it.";
        }
        "Jump" {
            gravity: Accel = 78, [0, 2000], "Downward acceleration.";
            max_fall: Speed = 24, [0, 300], "Top falling speed.";
            fast_fall: Speed = 32, [0, 300], "Top falling speed while Down is held.";
            jump_speed: Speed = 23.3, [0, 200], "Upward speed at take-off.";
            jump_height: Length = 0, [0, 40], "Above 0, replaces jump_speed so that a held jump peaks this high.";
            jump_cut: Factor = 0.5, [0, 1], "Upward speed is multiplied by this, once, when Jump is let go.";
            jump_hold_time: Time = 0.35, [0, 2], "The longest that holding Jump gives lift.";
            jump_hold_lift: Factor = 0, [0, 1], "Share of gravity cancelled while Jump is held.";
            apex_gravity: Factor = 0.5, [0, 2], "Gravity factor near the top of a jump while Jump is held.";
            apex_speed: Speed = 5, [0, 50], "Vertical speed under which apex_gravity applies.";
            coyote_time: Time = 0.1, [0, 1], "A jump still works this long after walking off a ledge.";
            jump_buffer: Time = 0.1, [0, 1], "A press this early still jumps, or slides.";
            air_jumps: Count = 0, [0, 99], "Extra jumps in the air; 1 is a double jump.";
            corner_correction: Length = 0.5, [0, 1], "A head or a dash that clips a corner by this much is nudged round it.";
        }
        "Dash" {
            dash_style: Style = burst, "A burst in one direction, or a sprint while Dash is held.";
            dash_aim: Aim = eight_way, "Aimed by the directions held, or always the way the player faces.";
            dash_speed: Speed = 30, [0, 300], "Speed of a dash; 0 means dash_multiplier times run_speed.";
            dash_multiplier: Factor = 3, [0, 10], "Dash speed as a multiple of run_speed, when dash_speed is 0.";
            dash_time: Time = 0.18, [0, 2], "How long a dash lasts.";
            dash_windup: Time = 0.04, [0, 1], "The player hangs this long, invincible; aim is read at its end.";
            dash_buffer: Time = 0.08, [0, 1], "A press this early still dashes.";
            dash_cooldown: Time = 0.4, [0, 10], "The wait before the next dash.";
            dash_cooldown_from: From = start, "Whether the cooldown counts from the start or the end of a dash.";
            dash_gravity: Factor = 0.5, [0, 2], "Share of one tick's gravity added to a dash; it never accumulates.";
            dash_keep: Factor = 0.5, [0, 1], "Share of the velocity kept after a dash; sideways, only if that way is held.";
            dash_jump_keep: Factor = 0.85, [0, 1], "Share of a dash's sideways speed that a ground jump just after it keeps.";
            air_dashes: Count = 1, [0, 99], "Dashes until the next refill; 0 allows only dashes from the ground.";
            dash_iframes: Time = 0.3, [0, 10], "Invincibility from the launch of a dash.";
        }
        "Walls" {
            wall_slide_speed: Speed = 4, [0, 100], "Falling speed while pushing into a wall.";
            wall_jump_speed: Speed = 19, [0, 200], "Upward speed of a wall jump.";
            wall_jump_push: Speed = 16, [0, 120], "Speed away from the wall.";
            wall_jump_lock: Time = 0.18, [0, 2], "How long steering is ignored after a wall jump.";
            wall_jump_reach: Length = 0.375, [0, 1], "The furthest from a wall that a wall jump still works.";
            climb_speed: Speed = 5.6, [0, 60], "Climbing speed.";
            climb_stamina: Time = 2.4, [0, 120], "Seconds of climbing up; hanging drains a quarter as fast, the ground refills.";
        }
        "Slide" {
            slide_speed: Speed = 16, [0, 200], "Speed at the start of a slide.";
            slide_time: Time = 0.45, [0, 5], "How long a slide lasts.";
            crawl_speed: Speed = 4, [0, 60], "Speed while crouched.";
        }
        "World" {
            conveyor_speed: Speed = 6, [0, 60], "Speed of a conveyor.";
            wind_speed: Speed = 6, [0, 60], "Speed that wind adds.";
            spring_speed: Speed = 32, [0, 200], "Speed at which a spring launches.";
            platform_speed: Speed = 4, [0, 60], "Speed of a moving platform.";
            platform_pause: Time = 0.4, [0, 10], "How long a platform waits at each end of its rail.";
            crumble_time: Time = 0.4, [0, 10], "How long a crumbling block holds once stood on.";
            crumble_return: Time = 2, [0, 60], "How long a crumbled block stays away.";
            crystal_return: Time = 2.5, [0, 60], "How long a used crystal stays away.";
            respawn_time: Time = 0.4, [0, 0.5], "The time from a death until control returns.";
        }
        "Enemies" {
            walker_speed: Speed = 3, [0, 60], "Speed of a walker.";
            bat_speed: Speed = 7, [0, 60], "Speed of a bat.";
            bat_sight: Length = 7, [0, 15], "How near the player must come for a bat to notice.";
            bat_tell: Time = 0.5, [0, 5], "The warning that a bat gives before it moves.";
            bat_patience: Time = 3, [0, 60], "How long a bat chases before it gives up.";
        }
        "Pieces" {
            spark_return: Time = 2, [0, 60], "How long a spark stays away after a dash has burst it.";
            veil_speed: Speed = 24, [1, 300], "A dash that is slower than this goes through a veil at this speed.";
            beat_time: Time = 1.4, [0.25, 10], "The time from one beat to the next, for pulses and turrets.";
            bolt_speed: Speed = 10, [1, 40], "Speed of a turret's bolt.";
            drone_speed: Speed = 6, [0, 30], "Speed of a drone.";
            drone_pause: Time = 0.3, [0, 10], "How long a drone waits at each end of its rail.";
            door_reach: Length = 0.4, [0, 2], "How near a key must be brought to open a door.";
            tide_speed: Speed = 3, [0, 40], "Speed of the tide.";
            tide_lead: Length = 6, [0, 100], "How far behind the checkpoint the tide starts.";
            tide_gap: Length = 18, [2, 1000], "The distance from one pink wave to the next.";
            sign_reach: Length = 3, [0, 20], "How near the player must come for a sign to show its line.";
        }
        "Runner" {
            runner_gain: Speed = 1, [0, 20], "Speed that the runner gains in each 100 tiles.";
            runner_top_speed: Speed = 20, [0, 120], "The speed at which the runner stops gaining.";
        }
        "Abilities" {
            allow_move: Switch = true, "Left and Right move the player.";
            allow_jump: Switch = true, "Jumps from the ground and in the air.";
            allow_dash: Switch = true, "The dash, or the sprint.";
            allow_wall_jump: Switch = true, "The wall jump and the wall slide.";
            allow_slide: Switch = true, "The slide; crouching and crawling always work.";
            allow_climb: Switch = false, "Grab hangs on a wall and climbs it.";
            invincible: Switch = false, "Always as invincible as in a dash; lava, pits and crushing still kill.";
        }
    }
}
