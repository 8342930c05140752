from fulltime.cli import main

main()
