import { describeRecorded } from '../harness.js'
import { reportBugs } from './report-bugs.js'
import { PLACEMENT_SUBJECT } from './subject.js'

describeRecorded(PLACEMENT_SUBJECT, reportBugs)
