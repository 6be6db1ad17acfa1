import { parentPort, workerData } from 'node:worker_threads'
import * as E from 'fp-ts/lib/Either.js'
import { type Campaign, investigate, playHistory } from '../../sim/fuzz/campaign.js'
import { scenarioYaml } from '../../sim/fuzz/scenario-yaml.js'
import { type Answer, type Recipe, type Task, threw } from './messages.js'
import { planFrom } from './recipe.js'

const send = (answer: Answer): void => parentPort?.postMessage(answer)

function perform(campaign: Campaign, { type, index }: Task): Answer {
  try {
    if (type === 'shrink') return { type: 'shrunk', finding: investigate(campaign, index) }
    const played = playHistory(campaign, index)
    return { type: 'played', played, yaml: played.broken && scenarioYaml(campaign.history(index)) }
  } catch (thrown) {
    return threw(thrown)
  }
}

const plan = await planFrom(workerData as Recipe)
if (E.isLeft(plan)) {
  send({ type: 'refused', problems: plan.left.problems })
} else {
  const { campaign, defaultRuns } = plan.right
  parentPort?.on('message', (task: Task) => send(perform(campaign, task)))
  send({ type: 'ready', branches: campaign.branches, defaultRuns, bound: campaign.bound })
}
