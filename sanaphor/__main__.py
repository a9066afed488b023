from sanaphor.cli import main

raise SystemExit(main())
