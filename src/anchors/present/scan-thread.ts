/** The entry of the thread that `scanFiles` starts. */
import { parentPort, workerData } from 'node:worker_threads';
import { scanHere, type Scan } from './scan';

parentPort?.postMessage(scanHere(workerData as Scan));
