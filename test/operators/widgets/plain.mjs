// node plain.mjs [BUG]
import process from 'node:process'
import { readFileSync } from 'node:fs'
import { runController } from './controller.mjs'
import { plainApi } from './plain-api.mjs'

const { clusters } = JSON.parse(readFileSync(process.env.KUBECONFIG, 'utf8'))
await runController(plainApi(clusters[0].cluster.server), process.argv[2])
