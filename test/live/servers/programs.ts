import { accessSync, constants, statSync } from 'node:fs'
import { delimiter, resolve } from 'node:path'

/** The path of an executable, from the folder `KUBEBUILDER_ASSETS` or else from `PATH`. */
export function findProgram(name: string, environment: NodeJS.ProcessEnv = process.env): string {
  const folders = [environment['KUBEBUILDER_ASSETS'], ...(environment['PATH'] ?? '').split(delimiter)]
  const path = folders.flatMap((folder) => (folder ? [resolve(folder, name)] : [])).find(isExecutable)
  if (path) return path
  throw new Error(
    `${name} is neither in KUBEBUILDER_ASSETS nor on PATH. Point one of them to a folder with ` +
      'kube-apiserver 1.34 and etcd (conda-forge has both: kubernetes-server=1.34 and etcd).',
  )
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}
