"""`python -m cxsearch`."""

from cxsearch.cli.main import main

main()
