export { captureExtension, type CaptureOptions } from './capture/capture';
export {
  captureNamed,
  extensionName,
  findInstalledExtensions,
  findProjectExtensions,
  isExtensionFile,
  type Surroundings,
} from './capture/find';
export { InstalledPlugins, isPluginId } from './capture/installed';
export { pinExtension } from './pin/pin';
export { placeIn, type Spot } from './read/place';
export { runsOf, type Run } from './read/runs';
