import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import type { TestProject } from 'vitest/node'

/** Gives a run a folder for its builds. It is inside node_modules, so that they find their libraries. */
export default function setup(project: TestProject) {
  mkdirSync('node_modules/.cache', { recursive: true })
  const folder = realpathSync(mkdtempSync('node_modules/.cache/builds-'))
  project.provide('builds', folder)
  return () => rmSync(folder, { recursive: true })
}
