package hub

import (
	"slices"

	"factflow/internal/model/download"
)

// The models whose revision and hashes are part of the program.
const (
	DefaultEmbedder = "sentence-transformers/all-MiniLM-L6-v2"
	DefaultReranker = "cross-encoder/ms-marco-MiniLM-L6-v2"
	// DefaultVerifier is BaseVerifier with the adapter in adapters/reader-base.
	DefaultVerifier = "factflow/reader-base"
	BaseVerifier    = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
	SmallVerifier   = "cross-encoder/nli-deberta-v3-small"
	LargeVerifier   = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"

	// The multilingual models read Spanish, and Spanish beside English.
	MultilingualReranker = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
	// MultilingualVerifier is MultilingualBase with the adapter in adapters/reader-multilingual.
	MultilingualVerifier = "factflow/reader-multilingual"
	MultilingualBase     = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"

	DefaultGenerator = "google/flan-t5-base"
	SmallGenerator   = "google/flan-t5-small"
	DefaultExtractor = "distilbert/distilbert-base-cased-distilled-squad"
)

// IsMultilingualDefault reports whether c names the built-in multilingual reranker or verifier.
func (c Checkpoint) IsMultilingualDefault() bool {
	return !c.Folder && (c.Name == MultilingualReranker || c.Name == MultilingualVerifier)
}

// builtIn returns the published checkpoints, and those that the program's adapters make of them.
func builtIn() []Checkpoint {
	all := slices.Clone(published)
	for _, m := range shipped() {
		all = append(all, m.Checkpoint)
	}
	return all
}

var published = []Checkpoint{
	{Name: DefaultEmbedder, Revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41", Size: 612},
		TokenizerFile: {Digest: "sha256:be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037", Size: 466247},
		WeightsFile:   {Digest: "sha256:53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db", Size: 90868376},
		ModulesFile:   {Digest: "sha256:84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf", Size: 349},
		PoolingFile:   {Digest: "sha256:4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23", Size: 190},
		LengthFile:    {Digest: "sha256:fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7", Size: 53},
	}},
	{Name: DefaultReranker, Revision: "233902d25c440f23af6f7d6e94d2946bac0bee0a", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc", Size: 794},
		TokenizerFile: {Digest: "sha256:d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66", Size: 711396},
		WeightsFile:   {Digest: "sha256:821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae", Size: 90870598},
	}},
	{Name: BaseVerifier, Revision: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57", Size: 1090},
		TokenizerFile: {Digest: "sha256:05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202", Size: 8656646},
		WeightsFile:   {Digest: "sha256:06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707", Size: 368877646},
	}},
	{Name: SmallVerifier, Revision: "fa2804872c3b4bd748f38c0185cc85775361e735", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:885d0dceae8fa5c136da9209121ec9eb11160488e840de3bc1f29353674e5712", Size: 1052},
		TokenizerFile: {Digest: "sha256:5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964", Size: 8656624},
		WeightsFile:   {Digest: "sha256:ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86", Size: 567605820},
	}},
	{Name: LargeVerifier, Revision: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d", Size: 1056},
		TokenizerFile: {Digest: "sha256:7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a", Size: 8648889},
		WeightsFile:   {Digest: "sha256:c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b", Size: 870182606},
	}},
	{Name: MultilingualReranker, Revision: "1427fd652930e4ba29e8149678df786c240d8825", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77", Size: 891},
		TokenizerFile: {Digest: "sha256:62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626", Size: 17082660},
		WeightsFile:   {Digest: "sha256:5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4", Size: 470592698},
	}},
	{Name: MultilingualBase, Revision: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b", Size: 1093},
		TokenizerFile: {Digest: "sha256:e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a", Size: 16316151},
		WeightsFile:   {Digest: "sha256:7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541", Size: 557652046},
	}},
	{Name: DefaultGenerator, Revision: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940", Size: 1404},
		TokenizerFile: {Digest: "sha256:fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a", Size: 2424064},
		WeightsFile:   {Digest: "sha256:1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8", Size: 990345061},
	}},
	{Name: SmallGenerator, Revision: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:439aa0fecf5a5546a1def68b1fc45e538e2c94528ce805378daf091e2bf6e4de", Size: 1401},
		TokenizerFile: {Digest: "sha256:fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a", Size: 2424064},
		WeightsFile:   {Digest: "sha256:495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749", Size: 307867048},
	}},
	{Name: DefaultExtractor, Revision: "564e9b582944a57a3e586bbb98fd6f0a4118db7f", Files: map[string]download.Content{
		ConfigFile:    {Digest: "sha256:0b5cb15ec08645604ef7085acfaf9c4131158ac22207a76634574cf2771b1515", Size: 473},
		TokenizerFile: {Digest: "sha256:a17c4dbf7a87e1789a01d3e17ad6cb6dd716c883d0e82fcd11eb525ece122e3e", Size: 435797},
		WeightsFile:   {Digest: "sha256:f198de8ef6e40aeccd6eaa86e34dde73c3bb4bf0e54003cd182a18c29a1811db", Size: 260782156},
	}},
}
