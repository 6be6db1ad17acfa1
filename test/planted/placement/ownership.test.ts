import { describeRecorded } from '../harness.js'
import { ownershipBugs } from './ownership-bugs.js'
import { PLACEMENT_SUBJECT } from './subject.js'

describeRecorded(PLACEMENT_SUBJECT, ownershipBugs)
