me_argument: user
