import { describeScenarios } from '../scenarios/every-scenario.js'

describeScenarios([2, 3])
