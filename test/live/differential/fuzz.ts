import { appendFileSync, writeFileSync } from 'node:fs'
import { Command, InvalidArgumentError, Option } from 'commander'
import { type CampaignOptions, runCampaign } from './campaign.js'
import { sequencesByKind } from './generators/kinds.js'
import { type Comparison, describeOutcome, startHarness } from './harness.js'

function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.')
  return Number(text)
}

const options = new Command('npm run fuzz:apiserver --')
  .description('Play generated requests on a real and a simulated API server, and compare.')
  .option('--requests <count>', 'how many requests to generate', wholeNumber, 5000)
  .option('--seed <number>', 'one seed gives the same requests', wholeNumber, 1)
  .addOption(new Option('--kinds <kind...>', 'only these kinds').choices([...sequencesByKind.keys()]))
  .option('--out <file.jsonl>', 'write shrunk disagreements here, for record:apiserver')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse()
  .opts<CampaignOptions & { out?: string }>()

function onFailure(failure: Comparison): void {
  console.log(describeOutcome(failure))
  if (options.out) appendFileSync(options.out, `${JSON.stringify(failure.recording)}\n`)
}

const harness = await startHarness()
try {
  const startMs = Date.now()
  if (options.out) writeFileSync(options.out, '')
  const { failures, unrepeatable, ...figures } = await runCampaign(harness, { ...options, onFailure })
  for (const { recording, disagreement } of unrepeatable) {
    console.log(`not repeatable: ${recording.name}: ${disagreement?.differences[0]}`)
  }
  const seconds = Math.round((Date.now() - startMs) / 1000)
  console.log(JSON.stringify({ ...figures, unrepeatable: unrepeatable.length, seconds }))
  if (failures.length > 0) process.exitCode = 1
} finally {
  await harness.stop()
}
