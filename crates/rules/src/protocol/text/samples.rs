//! Texts for the tests and the fuzzer.

/// One text of every form, as the server writes it.
pub const MESSAGES: &[&str] = &[
    "(init l 7 before_kick_off)",
    "(init r ok)",
    "(init ok)",
    "(reconnect r goal_kick_l)",
    "(change_player_type 3 12)",
    "(change_player_type 3)",
    "(change_player_type l 2 goalie)",
    "(clang (ver (p \"Reds\" 4) 7 8))",
    "(see 0)",
    "(see 9 ((f c) 1.5 -4 0.5 -0.5) ((f t r 50) 60.5 3) ((g l) 9.5 1) ((F) 1.5 170) ((G) 2.5 -99) \
     ((b) 3.5 7 -0.5 0.5) ((p \"Reds\" 1 goalie) 5.5 9 0.5 1.5 30 40 -20 t) \
     ((p \"Reds\" 2) 6.5 1 0.5 1.5 30 40) ((p \"B-2\") 30.5 2 15 k) ((p) 66.5 3) ((P) 1.5 120) \
     ((l r) 61.5 -88) ((l t) 4.5 2))",
    "(see 9 ((B) 0.5 179))",
    "(sense_body 5 (view_mode high wide) (stamina 7955.5 0.5 130555.5) (speed 0.5 -3) \
     (head_angle 90) (kick 1) (dash 2) (turn 3) (say 4) (turn_neck 5) (catch 6) (move 7) \
     (change_view 8) (change_focus 9) (arm (movable 1) (expires 2) (target 3.5 4) (count 10)) \
     (focus (target r 3) (count 11)) (tackle (expires 6) (count 12)) (collision (ball) (post)) \
     (foul (charged 2) (card yellow)) (focus_point 1.5 -2.5))",
    "(hear 3 referee goal_l_2)",
    "(hear 3 referee yellow_card_r_11)",
    "(hear 3 referee a_new_call)",
    "(hear 3 self \"a) (b\")",
    "(hear 3 -30.5 our 7 \" (x \")",
    "(hear 3 12.5 opp \"?\")",
    "(hear 3 our 7)",
    "(hear 3 opp)",
    "(hear 3 coach \"go\")",
    "(hear 3 online_coach_left (freeform \"a)\"))",
    "(hear 3 (p \"Reds\" 4) \"hi\")",
    "(hear 3 (p \"Reds\" 1 goalie) \"hi\")",
    "(see_global 4 ((g r) 52.5 0) ((g l) -52.5 0) ((b) 1.5 2.5 3.5 4.5) \
     ((p \"Reds\" 1 goalie) -50.5 1.5 0.5 0.5 10 20 30 k y) ((p \"B\" 9) 1.5 2.5 0.5 0.5 5 6 f r))",
    "(fullstate 4 (pmode goalie_catch_ball_r) (vmode high normal) (count 0 0 0 0 0 0 0 0 0) \
     (arm (movable 0) (expires 0) (target 0 0) (count 0)) (score 2 1) ((b) 1.5 2.5 3.5 4.5) \
     ((p l 1 g 3) -50.5 1.5 0.5 0.5 10.5 20.5 3.5 -1.5 (focus_point 2.5 -7.5) \
     (stamina 80.5 0.5 0.5 9.5) t y))",
    "(think)",
    "(score 10 2 1)",
    "(ok team_names (team l Reds))",
    "(warning no_subs_left)",
    "(error no_more_team_or_player_or_goalie)",
];

pub const COMMANDS: &[&str] = &[
    "(init Reds (version 15.5) (goalie))",
    "(reconnect Reds 4)",
    "(dash 80.5 -45.5)(turn_neck 1.5)(change_view narrow)(say \"a)(b\")(done)",
    "(dash (l 1.5 2.5) (r 3.5 4.5))(dash (r 3.5 4.5))",
    "(turn 1.5)(kick 2.5 3.5)(tackle 4.5 on)(tackle 4.5 off)(catch 5.5)(move 6.5 7.5)",
    "(change_focus 1.5 2.5)(pointto 3.5 4.5)(pointto off)(attentionto our 3)(attentionto off)",
    "(attentionto Reds 3)(ear (off opp))(ear (on partial))(ear (on l complete))(ear (off))",
    "(change_view wide high)(change_view narrow low)(long_kick 1.5 2.5)",
    "(clang (ver 7 8))(compression 3)(synch_see)(gaussian_see)(sense_body)(score)(bye)",
];

pub const COACH_COMMANDS: &[&str] = &[
    "(init Reds (version 19))",
    "(init (version 19))",
    "(change_player_type 9 4)",
    "(change_player_type Reds 9 4)",
    "(change_player_type 2 goalie)",
    "(eye on)",
    "(ear off)",
    "(look)",
    "(team_names)",
    "(check_ball)",
    "(say (freeform \"go\"))",
    "(team_graphic (1 2 \"8 8 1 1\" \") c None\"))",
    "(compression 1)",
    "(done)",
    "(bye)",
    "(start)",
    "(recover)",
    "(change_mode play_on)",
    "(move (ball) 1.5 2.5 0 3.5 4.5)",
    "(move (player Reds 3) 1.5 2.5)",
    "(move (player Reds 3) 1.5 2.5 3.5)",
    "(move (player Reds 3) 1.5 2.5 3.5 4.5 5.5)",
];
