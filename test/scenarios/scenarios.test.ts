import { describeScenarios } from './every-scenario.js'

describeScenarios([1])
