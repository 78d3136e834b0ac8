from ask_github.cli import main

main()
