import sys

from blackjack_site.command import main

sys.exit(main())
