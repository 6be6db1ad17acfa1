import { describeRecorded } from '../harness.js'
import { contentBugs } from './content-bugs.js'
import { PLACEMENT_SUBJECT } from './subject.js'

describeRecorded(PLACEMENT_SUBJECT, contentBugs)
