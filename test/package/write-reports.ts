import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { currentReports, REPORT_FOLDER } from './reports.js'

const reports = currentReports()
rmSync(REPORT_FOLDER, { recursive: true, force: true })
mkdirSync(REPORT_FOLDER)
for (const [file, text] of reports) writeFileSync(join(REPORT_FOLDER, file), text)
