package ortlib

// The oldest library that onnxruntime_go accepts is 1.31.
const (
	wheelVersion   = "1.31.1"
	releaseVersion = "1.31.0"
	releaseURL     = "https://github.com/microsoft/onnxruntime/releases/download/v" + releaseVersion
)

// build is one of Microsoft's builds, which comes as a Python wheel and as a release archive.
type build struct {
	project, platform, wheelSHA256 string
	archive, archiveSHA256         string
}

// builds is keyed by GOOS-GOARCH, with "-cuda" for the builds that include the CUDA provider.
var builds = map[string]build{
	"linux-amd64": {
		"onnxruntime", "manylinux_2_28_x86_64", "1f3dea47f2f0e5117c2404cea7d21fd253ae7836a3bf167a501cdfbb2600d536",
		"onnxruntime-linux-x64-1.31.0.tgz", "cc5c72baf5ae5c8238a6841f0897227be2d02826b9cf98eaf02fdefaeeb03a57",
	},
	"linux-amd64-cuda": {
		"onnxruntime-gpu", "manylinux_2_28_x86_64", "05d548956197b9d01f59b625de740e0d6be3593f874e241a12dc0362650ecdf7",
		"onnxruntime-linux-x64-gpu_cuda13-1.31.0.tgz", "2867dec99c6a4926e8142361b9d4d1518c16c85b854b4d41d28d65d3b2c81135",
	},
	"linux-arm64": {
		"onnxruntime", "manylinux_2_28_aarch64", "0b9a492176886992e0e875f06bc0367e333f5fff11711a2d642e18b02f3009cc",
		"onnxruntime-linux-aarch64-1.31.0.tgz", "c5b8b3cca31f3d643a3b313b8f42e2d0f16a4fcefd02cda343d97bd5306afaab",
	},
	"darwin-arm64": {
		"onnxruntime", "macosx_14_0_arm64", "96dd2564b10ea7153ad9c207e7cd8e5917cb3ba521e0e0a62ac03486fdc8d56c",
		"onnxruntime-osx-arm64-1.31.0.tgz", "1031b36dd3bdaa8d976a6130d9cf2a05e9be320b93ae804f8427b91dc3432afc",
	},
	"windows-amd64": {
		"onnxruntime", "win_amd64", "ae8a9a351efda685cc59a66226cdefaa37a126c1d66872ca23a2de9425326130",
		"onnxruntime-win-x64-1.31.0.zip", "3958d8a44984160692c1b4ffd0de3cb48f8c39f9d34bb31e433db06e30b82195",
	},
}

// Needs says what Microsoft's build for a system needs of the machine. The system's own error seldom names what is missing.
func Needs(system string) string {
	switch system {
	case "windows":
		return "the latest Microsoft Visual C++ Redistributable for x64 (https://aka.ms/vc14/vc_redist.x64.exe)"
	case "darwin":
		return "macOS 14 or newer on Apple silicon"
	}
	return "glibc 2.28 or newer, and libstdc++"
}
