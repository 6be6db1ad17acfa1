import { describePlanted } from './harness.js'
import { PLACEMENT_SUBJECT, placementBugs } from './placement-bugs.js'

describePlanted(PLACEMENT_SUBJECT, placementBugs)
