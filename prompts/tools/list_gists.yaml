me_argument: username
