# An invented word is a start, a middle and an end. No English word begins with any start + middle.
coined:
  starts: [Velm, Quor, Zarn, Threl, Kesv, Orv, Brix, Ulth, Javr, Nyrr, Plov, Xand, Gwel, Skov, Ysm, Drev, Fenz, Hovr, Tirv, Molz]
  middles: [aqu, ezz, ith, olv, ulb, ysk, arx, emb, oph, unth, ixt, elg]
  adjective ends: [aric, ential, oidal, ative, onic, escent]
  name ends: [ane, ovar, usk, ell, eim, orne]
  product ends: [ix, ora, eon, ium]
  shapes:
    - "{adjective} {noun}"
    - "{name}–{other} {noun}"
    - "{product} {noun}"

# Real subfields, each with the head nouns of its terms.
subfields:
  graph neural networks: [pooling, attention, message passing]
  reinforcement learning: [exploration, replay, reward shaping]
  natural language processing: [parsing, tokenization, decoding]
  computer vision: [segmentation, filtering, feature matching]
  federated learning: [averaging, aggregation, client sampling]
  distributed systems: [consensus, replication, leader election]
  database systems: [indexing, sharding, query rewriting]
  compiler design: [inlining, register allocation, loop tiling]
  cryptography: [hashing, key exchange, padding]
  computer networking: [routing, congestion control, queueing]
  robotics: [path planning, grasping, localization]
  software testing: [fuzzing, slicing, coverage]
  human-computer interaction: [pointing, prototyping, gaze tracking]
  computer graphics: [shading, meshing, ray marching]
  algebraic topology: [homology, duality, localization]
  number theory: [sieving, reciprocity, descent]
  graph theory: [colouring, decomposition, connectivity]
  Bayesian statistics: [shrinkage, sampling, model averaging]
  numerical analysis: [quadrature, preconditioning, interpolation]
  control theory: [stability, feedback, observability]
  condensed matter physics: [pairing, tunnelling, spin ordering]
  quantum computing: [error correction, annealing, gate synthesis]
  plasma physics: [damping, confinement, heating]
  fluid dynamics: [turbulence, vortex shedding, mixing]
  nonlinear optics: [scattering, phase matching, dispersion]
  cosmology: [inflation, lensing, reheating]
  exoplanet astronomy: [migration, photometry, tidal locking]
  organic chemistry: [coupling, cyclization, rearrangement]
  electrochemistry: [passivation, voltammetry, deposition]
  polymer science: [crosslinking, crystallization, grafting]
  metallurgy: [hardening, creep, tempering]
  battery research: [intercalation, cycling, dendrite growth]
  structural engineering: [buckling, bracing, fatigue]
  signal processing: [denoising, beamforming, filtering]
  molecular genetics: [splicing, silencing, recombination]
  immunology: [tolerance, priming, T-cell exhaustion]
  cell biology: [autophagy, signalling, trafficking]
  microbiology: [quorum sensing, dormancy, biofilm formation]
  cognitive neuroscience: [gating, remapping, plasticity]
  sleep research: [rebound, spindle coupling, arousal]
  cardiology: [remodelling, pacing, ablation]
  oncology: [staging, drug resistance, senescence]
  epidemiology: [confounding, weighting, contact tracing]
  nutrition science: [fasting, satiety, absorption]
  sports science: [periodization, tapering, load monitoring]
  marine ecology: [grazing, recruitment, bleaching]
  evolutionary biology: [drift, speciation, mimicry]
  plant physiology: [transpiration, tropism, nitrogen uptake]
  soil science: [leaching, compaction, weathering]
  entomology: [swarming, diapause, foraging]
  climate science: [forcing, downscaling, feedback]
  seismology: [slip, attenuation, inversion]
  glaciology: [calving, surging, basal sliding]
  oceanography: [upwelling, stratification, circulation]
  behavioural economics: [discounting, anchoring, framing]
  labour economics: [sorting, wage compression, matching]
  corporate finance: [hedging, leverage, valuation]
  supply chain management: [pooling, forecasting, replenishment]
  marketing: [segmentation, pricing, brand recall]
  social psychology: [conformity, priming, bias]
  developmental psychology: [attachment, imitation, scaffolding]
  educational research: [tutoring, assessment, retrieval practice]
  urban sociology: [segregation, displacement, mobility]
  political science: [polarization, voting, coalition building]
  criminology: [deterrence, desistance, policing]
  international law: [jurisdiction, immunity, arbitration]
  historical linguistics: [lenition, vowel harmony, borrowing]
  archaeology: [dating, seriation, flint knapping]
  medieval history: [land tenure, coinage, monasticism]
  music theory: [modulation, voice leading, counterpoint]
  philosophy of mind: [dualism, supervenience, functionalism]
  literary theory: [narration, irony, intertextuality]

# Real topics, each with the work that is best known for it. Every author is listed, and the year
# is that of its first version, which may be a preprint or a report.
landmarks:
  - topic: the Transformer architecture
    field: natural language processing
    title: Attention Is All You Need
    authors: [Vaswani, Shazeer, Parmar, Uszkoreit, Jones, Gomez, Kaiser, Polosukhin]
    year: 2017
  - topic: BERT
    field: natural language processing
    title: "BERT: Pre-training of Deep Bidirectional Transformers for Language Understanding"
    authors: [Devlin, Chang, Lee, Toutanova]
    year: 2018
  - topic: word2vec
    field: natural language processing
    title: Efficient Estimation of Word Representations in Vector Space
    authors: [Mikolov, Chen, Corrado, Dean]
    year: 2013
  - topic: residual networks
    field: computer vision
    title: Deep Residual Learning for Image Recognition
    authors: [He, Zhang, Ren, Sun]
    year: 2015
  - topic: AlexNet
    field: computer vision
    title: ImageNet Classification with Deep Convolutional Neural Networks
    authors: [Krizhevsky, Sutskever, Hinton]
    year: 2012
  - topic: U-Net
    field: computer vision
    title: "U-Net: Convolutional Networks for Biomedical Image Segmentation"
    authors: [Ronneberger, Fischer, Brox]
    year: 2015
  - topic: the Adam optimizer
    field: machine learning
    title: "Adam: A Method for Stochastic Optimization"
    authors: [Kingma, Ba]
    year: 2014
  - topic: dropout
    field: machine learning
    title: "Dropout: A Simple Way to Prevent Neural Networks from Overfitting"
    authors: [Srivastava, Hinton, Krizhevsky, Sutskever, Salakhutdinov]
    year: 2014
  - topic: batch normalization
    field: machine learning
    title: "Batch Normalization: Accelerating Deep Network Training by Reducing Internal Covariate Shift"
    authors: [Ioffe, Szegedy]
    year: 2015
  - topic: graph convolutional networks
    field: graph neural networks
    title: Semi-Supervised Classification with Graph Convolutional Networks
    authors: [Kipf, Welling]
    year: 2016
  - topic: proximal policy optimization
    field: reinforcement learning
    title: Proximal Policy Optimization Algorithms
    authors: [Schulman, Wolski, Dhariwal, Radford, Klimov]
    year: 2017
  - topic: MapReduce
    field: distributed systems
    title: "MapReduce: Simplified Data Processing on Large Clusters"
    authors: [Dean, Ghemawat]
    year: 2004
  - topic: logical clocks
    field: distributed systems
    title: Time, Clocks, and the Ordering of Events in a Distributed System
    authors: [Lamport]
    year: 1978
  - topic: Raft consensus
    field: distributed systems
    title: In Search of an Understandable Consensus Algorithm
    authors: [Ongaro, Ousterhout]
    year: 2014
  - topic: the relational model
    field: database systems
    title: A Relational Model of Data for Large Shared Data Banks
    authors: [Codd]
    year: 1970
  - topic: RSA encryption
    field: cryptography
    title: A Method for Obtaining Digital Signatures and Public-Key Cryptosystems
    authors: [Rivest, Shamir, Adleman]
    year: 1977
  - topic: Shannon entropy
    field: information theory
    title: A Mathematical Theory of Communication
    authors: [Shannon]
    year: 1948
  - topic: the Kalman filter
    field: control theory
    title: A New Approach to Linear Filtering and Prediction Problems
    authors: [Kalman]
    year: 1960
  - topic: the lasso
    field: statistics
    title: Regression Shrinkage and Selection via the Lasso
    authors: [Tibshirani]
    year: 1994
  - topic: the false discovery rate
    field: statistics
    title: "Controlling the False Discovery Rate: A Practical and Powerful Approach to Multiple Testing"
    authors: [Benjamini, Hochberg]
    year: 1995
  - topic: the double helix of DNA
    field: molecular genetics
    title: "Molecular Structure of Nucleic Acids: A Structure for Deoxyribose Nucleic Acid"
    authors: [Watson, Crick]
    year: 1953
  - topic: prospect theory
    field: behavioural economics
    title: "Prospect Theory: An Analysis of Decision under Risk"
    authors: [Kahneman, Tversky]
    year: 1977
  - topic: Black–Scholes option pricing
    field: finance
    title: The Pricing of Options and Corporate Liabilities
    authors: [Black, Scholes]
    year: 1973
  - topic: the strength of weak ties
    field: sociology
    title: The Strength of Weak Ties
    authors: [Granovetter]
    year: 1973
  - topic: cognitive dissonance
    field: social psychology
    title: A Theory of Cognitive Dissonance
    authors: [Festinger]
    year: 1957
  - topic: paradigm shifts
    field: the philosophy of science
    title: The Structure of Scientific Revolutions
    authors: [Kuhn]
    year: 1962
