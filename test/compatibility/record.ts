// Records what this release stores, in fixtures/VERSION/. A release's files are never written again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { addressOf, CLUSTERS, emptyFleet, settle, write } from './stored-fleet.js'
import { SOURCES } from './stored-sources.js'

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'))
const folder = new URL(`fixtures/${version}/`, import.meta.url)

const simulation = emptyFleet(1)
const objectsOf = (cluster: string) => simulation.clusters.server(cluster).objects()
const builtIn = new Set(objectsOf('hub').map((object) => JSON.stringify(addressOf(object))))
simulation.stage.start()
for (const source of SOURCES) {
  write(simulation, 'hub', source)
  settle(simulation)
}

mkdirSync(folder, { recursive: true })
for (const { name } of CLUSTERS) {
  const objects = objectsOf(name).filter(
    (object) =>
      !builtIn.has(JSON.stringify(addressOf(object))) &&
      object.kind !== 'Event' &&
      ['shop', 'team', undefined].includes(object.metadata.namespace),
  )
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(objects, null, 2)}\n`, { flag: 'wx' })
}
