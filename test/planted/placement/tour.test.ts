import { describeRecorded } from '../harness.js'
import { TOUR_SUBJECT } from './subject.js'
import { tourBugs } from './tour-bugs.js'

describeRecorded(TOUR_SUBJECT, tourBugs)
