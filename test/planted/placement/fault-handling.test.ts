import { describeRecorded } from '../harness.js'
import { faultHandlingBugs } from './fault-handling-bugs.js'
import { PLACEMENT_SUBJECT } from './subject.js'

describeRecorded(PLACEMENT_SUBJECT, faultHandlingBugs)
